package io.gale.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Locale;
import java.util.Optional;

/** How a token travels in HTTP's {@code Authorization} header. */
public final class Authorization {
    private Authorization() {}

    /** Returns a bearer's token, or the password of Basic authentication under any user name. */
    public static Optional<String> tokenIn(String header) {
        String[] parts = header.split(" +", 2);
        return switch (parts.length == 2 ? parts[0].toLowerCase(Locale.ROOT) : "") {
            case "bearer" -> Optional.of(parts[1]);
            case "basic" -> passwordIn(parts[1]);
            default -> Optional.empty();
        };
    }

    private static Optional<String> passwordIn(String base64) {
        try {
            String[] userAndPassword = new String(Base64.getDecoder().decode(base64), UTF_8).split(":", 2);
            return userAndPassword.length == 2 ? Optional.of(userAndPassword[1]) : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
