package io.gale.cli.base;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Columns of text, each as wide as its widest cell. */
public final class Table {
    private final List<String> titles = new ArrayList<>();
    private final List<Boolean> alignedLeft = new ArrayList<>();
    private final List<List<String>> rows = new ArrayList<>(List.of(titles));

    /** Adds a column of words. */
    public Table left(String title) {
        return column(title, true);
    }

    /** Adds a column of numbers. */
    public Table right(String title) {
        return column(title, false);
    }

    public void row(Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> TerminalText.cell(cell.toString()))
                .toList());
    }

    /** Returns the titles, then the rows. */
    public List<String> lines() {
        int[] widths = new int[titles.size()];
        for (List<String> row : rows) {
            Arrays.setAll(
                    widths, column -> Math.max(widths[column], row.get(column).length()));
        }
        return rows.stream().map(row -> line(row, widths)).toList();
    }

    private Table column(String title, boolean left) {
        titles.add(title);
        alignedLeft.add(left);
        return this;
    }

    private String line(List<String> row, int[] widths) {
        StringJoiner line = new StringJoiner("  ");
        for (int column = 0; column < widths.length; column++) {
            String cell = row.get(column);
            String padding = " ".repeat(widths[column] - cell.length());
            line.add(alignedLeft.get(column) ? cell + padding : padding + cell);
        }
        return line.toString().stripTrailing();
    }
}
