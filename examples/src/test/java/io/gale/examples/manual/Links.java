package io.gale.examples.manual;

import io.gale.examples.harness.Manual.Excerpt;
import io.gale.examples.harness.Manual.Page;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Follows a page's links within the repository. */
final class Links {
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    private Links() {}

    static List<String> problems(Page page) throws IOException {
        List<String> problems = new ArrayList<>();
        for (Excerpt link : page.inProse(LINK)) {
            URI target = URI.create(link.text());
            if (target.isAbsolute()) {
                continue;
            }
            boolean samePage = target.getPath().isEmpty();
            Path file = page.file().resolveSibling(target.getPath());
            if (!samePage && !Files.exists(file)) {
                problems.add(link + ": there is no file " + target.getPath());
            } else if (target.getFragment() != null) {
                List<String> anchors = anchors(samePage ? page : Page.read(file));
                if (!anchors.contains(target.getFragment())) {
                    problems.add(link + ": " + target + " leads to no heading. That page has " + anchors);
                }
            }
        }
        return problems;
    }

    /** As GitHub makes them. */
    private static List<String> anchors(Page page) {
        List<String> anchors = new ArrayList<>();
        for (Excerpt heading : page.inProse(HEADING)) {
            String plain = heading.text()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = plain;
            for (int repeat = 1; anchors.contains(anchor); repeat++) {
                anchor = plain + "-" + repeat;
            }
            anchors.add(anchor);
        }
        return anchors;
    }
}
