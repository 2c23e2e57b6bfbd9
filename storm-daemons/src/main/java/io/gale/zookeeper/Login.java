package io.gale.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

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
