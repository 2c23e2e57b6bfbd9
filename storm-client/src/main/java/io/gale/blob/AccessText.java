package io.gale.blob;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.storm.generated.AccessControl;
import org.apache.storm.generated.AccessControlType;

/** A blob's access rules as Storm's command line writes them: {@code u:NAME:rwa} and {@code o::r}, with commas. */
public final class AccessText {
    /** Read, write and admin, from the lowest bit up. */
    private static final String RIGHTS = "rwa";

    private static final Pattern RULE = Pattern.compile("(?i:(u|user)|o|other):([^:]*):([rwa-]*)");

    private AccessText() {}

    /**
     * Reads rules.
     *
     * @throws IllegalArgumentException if one is malformed
     */
    public static List<AccessControl> parse(String text) {
        return text.isEmpty()
                ? List.of()
                : Arrays.stream(text.split(",", -1)).map(AccessText::parseRule).toList();
    }

    /** Writes rules. */
    public static String format(List<AccessControl> rules) {
        return rules.stream().map(AccessText::formatRule).collect(Collectors.joining(","));
    }

    private static AccessControl parseRule(String text) {
        Matcher parts = RULE.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not an access rule. Write u:NAME:rwa or o::r.");
        }
        int access = parts.group(3)
                .chars()
                .filter(right -> right != '-')
                .map(right -> 1 << RIGHTS.indexOf(right))
                .reduce(0, (all, one) -> all | one);
        AccessControl rule =
                new AccessControl(parts.group(1) == null ? AccessControlType.OTHER : AccessControlType.USER, access);
        rule.set_name(parts.group(2).isEmpty() ? null : parts.group(2));
        return rule;
    }

    private static String formatRule(AccessControl rule) {
        StringBuilder text = new StringBuilder(rule.get_type() == AccessControlType.USER ? "u:" : "o:");
        text.append(Objects.toString(rule.get_name(), "")).append(':');
        for (int bit = 0; bit < RIGHTS.length(); bit++) {
            text.append((rule.get_access() & (1 << bit)) != 0 ? RIGHTS.charAt(bit) : '-');
        }
        return text.toString();
    }
}
