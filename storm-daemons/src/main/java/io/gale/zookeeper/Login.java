package io.gale.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.config.Settings;
import io.gale.security.TrustedZooKeepers;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What a ZooKeeper is shown of a key. Nodes are locked with it, so neither form may ever change. */
enum Login {
    /** The key's ZooKeeper secret, for the servers that the host trusts. */
    CLUSTER,

    /** For any other server: a secret that is derived from that one, and opens none of the cluster's records. */
    GUEST;

    static final String USER_PREFIX = "gale-";

    private static final String HMAC = "HmacSHA256";

    /** Chooses by settings that list all of their host's {@link TrustedZooKeepers}, as a task's do. */
    static Login at(String servers, Settings settings) {
        return TrustedZooKeepers.include(settings.texts(TrustedZooKeepers.SETTING), servers) ? CLUSTER : GUEST;
    }

    /** Returns {@code user:password}. */
    String of(String keyId, String secret) {
        return USER_PREFIX + keyId + ":" + (this == CLUSTER ? secret : derive(secret));
    }

    private static String derive(String secret) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), HMAC));
            return HexFormat.of().formatHex(mac.doFinal("guest".getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
