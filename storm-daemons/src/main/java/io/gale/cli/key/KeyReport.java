package io.gale.cli.key;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.gale.security.Key;
import io.gale.security.KeyFile;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What an operator is told of a key file. None of it is secret. */
record KeyReport(Path path, KeyFile file) {
    private static final int PEM_LINE = 64;

    String text() {
        return """
                File:     %s
                Kind:     %s
                In use:   %s
                Trusted:  %s
                Replaced: %s
                Hosts:    %s""".formatted(
                        path,
                        file.isMember() ? "the cluster's key" : "a DRPC caller's credential",
                        file.inUse(),
                        String.join(" ", trusted()),
                        progress(),
                        String.join(" ", file.keyInUse().hosts()));
    }

    Map<String, Object> json() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("file", path.toString());
        fields.put("kind", file.isMember() ? "cluster" : "caller");
        fields.put("inUse", file.inUse());
        fields.put("trusted", trusted());
        fields.put("hosts", file.keyInUse().hosts());
        return fields;
    }

    /** Returns the authorities in PEM. */
    String certificates() {
        Base64.Encoder lines = Base64.getMimeEncoder(PEM_LINE, "\n".getBytes(US_ASCII));
        return file.keys().stream()
                .map(key -> lines.encodeToString(Base64.getDecoder().decode(key.authority())))
                .map(body -> "-----BEGIN CERTIFICATE-----\n" + body + "\n-----END CERTIFICATE-----")
                .collect(Collectors.joining("\n"));
    }

    /** Says what a new key still needs. */
    String afterCreating() {
        return """
                Made the key %s in %s. Whoever can read it can run code on the cluster.
                Its certificate is for %s.
                Copy it to every host of the cluster, and to those who submit. Let it belong to the user that runs Gale,
                with mode 600. Daemons that are running go on without it: stop them all, then start them again.""".formatted(file.inUse(), path, String.join(", ", file.newest().hosts()));
    }

    /** Says what the latest step of a replacement did, and what must happen before the next. */
    String afterReplacing() {
        String advice = switch (file.stage()) {
            case ADDED -> """
                    Step 1 of 3: the new key %s is trusted, and the old one is still in use.
                    Copy %s to every host and submitter. After that, renew what came from the old key:
                    `storm key caller FILE`, `storm key token ROLE` and `storm key certificate` now give the new.
                    Then run `storm key replace` again.""";
            case SWITCHED -> """
                    Step 2 of 3: the new key %s is in use, and the old one is still trusted.
                    Copy %s to every host and submitter. Then run `storm key replace` again.""";
            case SETTLED -> """
                    Step 3 of 3: only the new key %s is left.
                    Copy %s to every host and submitter. A host that has it refuses the old key, with its tokens
                    and callers' credentials.
                    Then run `storm key caller FILE` and `storm key certificate` once more, and hand out what they give:
                    what they gave during the replacement still takes whoever has the old key for a server.""";
        };
        return advice.formatted(file.newest().id(), path);
    }

    private List<String> trusted() {
        return file.keys().stream().map(Key::id).toList();
    }

    private String progress() {
        if (!file.isMember()) {
            return "with `storm key caller`, after step 1 of the cluster's replacement";
        }
        return switch (file.stage()) {
            case SETTLED -> file.retired().isEmpty() ? "never" : "all 3 steps are done";
            case ADDED -> "step 1 of 3 is done";
            case SWITCHED -> "step 2 of 3 is done";
        };
    }
}
