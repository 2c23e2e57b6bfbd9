package io.gale.ui.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a table, sorted and paged as the address says. Cells are made only for the rows that are shown. */
public record Table<T>(String id, String caption, List<Heading> headings, List<Row<T>> rows, Paging paging) {
    static final int PAGE_ROWS = 50;

    /**
     * A column's head.
     *
     * @param sorted "ascending" or "descending", if the rows are in its order
     * @param sort the same page, sorted by this column or the other way round
     */
    public record Heading(
            String text,
            @Nullable String hint,
            boolean numeric,
            @Nullable String sorted,
            Address sort) {}

    /** A row, whose id stays with it when it moves. */
    public record Row<T>(String id, T item, List<Cell> cells) {}

    /** Which rows are shown, counted from 1, and the way to the others. */
    public record Paging(
            int first,
            int last,
            int total,
            @Nullable Address previous,
            @Nullable Address next) {}

    /** Begins a table whose rows are in the given order until the user sorts them. */
    public static <T> Builder<T> of(String id, String caption, List<T> items, Function<T, String> key) {
        return new Builder<>(id, caption, items, key);
    }

    /** Collects a table's columns. */
    public static final class Builder<T> {
        private final String id;
        private final String caption;
        private final List<T> items;
        private final Function<T, String> key;
        private final List<Column<T>> columns = new ArrayList<>();

        private record Column<T>(String text, @Nullable String hint, boolean numeric, Function<T, Cell> cell) {
            String name() {
                // A column keeps its name when its rates become totals.
                return text.replace("/s", "").replace(" ", "-").toLowerCase(Locale.ROOT);
            }
        }

        private Builder(String id, String caption, List<T> items, Function<T, String> key) {
            this.id = id;
            this.caption = caption;
            this.items = items;
            this.key = key;
        }

        public Builder<T> text(String heading, Function<T, Cell> cell) {
            columns.add(new Column<>(heading, null, false, cell));
            return this;
        }

        public Builder<T> number(String heading, Function<T, Cell> cell) {
            columns.add(new Column<>(heading, null, true, cell));
            return this;
        }

        public Builder<T> number(String heading, String hint, Function<T, Cell> cell) {
            columns.add(new Column<>(heading, hint, true, cell));
            return this;
        }

        public Table<T> at(Address here) {
            String order = here.get(id).orElse("");
            String pageKey = id + "-page";
            List<T> sorted = items;
            List<Heading> headings = new ArrayList<>();
            for (Column<T> column : columns) {
                boolean ascending = order.equals(column.name());
                boolean descending = order.equals("-" + column.name());
                if (ascending || descending) {
                    sorted = sortedBy(column, ascending ? Cell.ORDER : Cell.ORDER.reversed());
                }
                // Of figures, the greatest are wanted first.
                boolean descendsNext = ascending || (column.numeric && !descending);
                headings.add(new Heading(
                        column.text,
                        column.hint,
                        column.numeric,
                        ascending ? "ascending" : descending ? "descending" : null,
                        here.with(id, (descendsNext ? "-" : "") + column.name()).with(pageKey, null)));
            }
            int pages = Math.max(1, (items.size() + PAGE_ROWS - 1) / PAGE_ROWS);
            int page = (int) Math.max(1, Math.min(pages, here.number(pageKey).orElse(1)));
            int from = (page - 1) * PAGE_ROWS;
            int to = Math.min(items.size(), from + PAGE_ROWS);
            Paging paging = new Paging(
                    from + 1,
                    to,
                    items.size(),
                    page > 1 ? here.with(pageKey, page - 1) : null,
                    page < pages ? here.with(pageKey, page + 1) : null);
            return new Table<>(
                    id,
                    caption,
                    headings,
                    sorted.subList(from, to).stream().map(this::row).toList(),
                    paging);
        }

        private List<T> sortedBy(Column<T> column, Comparator<Cell> order) {
            return items.stream()
                    .map(item -> Map.entry(column.cell.apply(item), item))
                    .sorted(Map.Entry.comparingByKey(order))
                    .map(Map.Entry::getValue)
                    .toList();
        }

        private Row<T> row(T item) {
            return new Row<>(
                    ElementIds.of(id, key.apply(item)),
                    item,
                    columns.stream().map(column -> column.cell.apply(item)).toList());
        }
    }
}
