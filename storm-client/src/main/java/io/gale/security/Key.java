package io.gale.security;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One key of a cluster.
 *
 * @param id tells keys apart, and is no secret
 * @param hosts the names that the member's certificate is good for in a browser. Links do not check names.
 * @param authority the certificate that signed the member's. Its private key was thrown away, so it signs no other.
 * @param caller self-signed, so that no port trusts it by way of the authority
 * @param member null in a DRPC caller's credential
 */
public record Key(
        String id,
        List<String> hosts,
        String authority,
        Identity caller,
        String callerToken,
        @Nullable Member member) {

    /** What only the cluster's own hosts, and those who submit to it, may know. */
    public record Member(Identity identity, String zooKeeperSecret, String operatorToken, String viewerToken) {
        public Member {
            requireNonNull(identity);
            requireNonNull(zooKeeperSecret);
            requireNonNull(operatorToken);
            requireNonNull(viewerToken);
        }

        @Override
        public String toString() {
            return "Member[hidden]";
        }
    }

    public Key {
        requireNonNull(id);
        hosts = List.copyOf(hosts);
        requireNonNull(authority);
        requireNonNull(caller);
        requireNonNull(callerToken);
    }

    /** Returns a role's token, unless a caller's credential is asked for another's. */
    public Optional<String> token(Role role) {
        return switch (role) {
            case OPERATOR -> Optional.ofNullable(member).map(Member::operatorToken);
            case VIEWER -> Optional.ofNullable(member).map(Member::viewerToken);
            case CALLER -> Optional.of(callerToken);
        };
    }

    Key withoutMember() {
        return new Key(id, hosts, authority, caller, callerToken, null);
    }

    @Override
    public String toString() {
        return "Key[" + id + "]";
    }
}
