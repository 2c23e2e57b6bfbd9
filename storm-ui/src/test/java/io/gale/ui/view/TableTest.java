package io.gale.ui.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableTest {
    private static final Address HERE = Address.to("page.html").with("id", "a&b");

    @Test
    void sortsFiguresByValueGreatestFirstAndThenTheOtherWay() {
        Table<Integer> descending = table(table(HERE).headings().get(0).sort());
        Table<Integer> ascending = table(descending.headings().get(0).sort());

        assertThat(items(descending)).startsWith(120, 119).hasSize(Table.PAGE_ROWS);
        assertThat(items(ascending)).startsWith(1, 2);
        assertThat(ascending.headings().get(0).sorted()).isEqualTo("ascending");
    }

    @Test
    void pagesKeepTheOrderAndTheRestOfTheAddress() {
        Address next = table(HERE.with("rows", "-size")).paging().next();

        assertThat(next.href()).isEqualTo("page.html?id=a%26b&rows=-size&rows-page=2");
        assertThat(items(table(next))).startsWith(70);
    }

    @Test
    void aPageThatDoesNotExistIsTheNearest() {
        assertThat(items(table(HERE.with("rows-page", 99)))).hasSize(20);
        assertThat(items(table(HERE.with("rows-page", "x").with("rows", "y")))).startsWith(1);
    }

    private static Table<Integer> table(Address here) {
        return Table.of("rows", "Rows", IntStream.rangeClosed(1, 120).boxed().toList(), String::valueOf)
                .number("Size/s", size -> Cell.of(size))
                .at(here);
    }

    private static List<Integer> items(Table<Integer> table) {
        return table.rows().stream().map(Table.Row::item).toList();
    }
}
