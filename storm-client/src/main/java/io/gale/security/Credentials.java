package io.gale.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManagerFactory;

/** One version of the key file, ready for use. It never changes, so no TLS session is resumed under a later one. */
public final class Credentials {
    private final KeyFile file;
    private final SSLContext members;
    private final SSLContext callers;
    private final Set<Certificate> peers = new HashSet<>();

    Credentials(KeyFile file) throws GeneralSecurityException, IOException {
        this.file = file;
        List<Certificate> trusted = new ArrayList<>();
        for (Key key : file.keys()) {
            trusted.add(Identity.decodeCertificate(key.authority()));
        }
        KeyManagerFactory own = present(file.keyInUse());
        members = context(own, trusted);
        for (Key key : file.keys()) {
            trusted.add(Identity.decodeCertificate(key.caller().certificate()));
        }
        callers = context(own, trusted);
        peers.addAll(trusted);
    }

    /** Returns what the file held. */
    public KeyFile file() {
        return file;
    }

    /** Returns the context of a port for this audience. Clients use that of {@link Audience#MEMBERS}. */
    public SSLContext context(Audience audience) {
        return audience == Audience.CALLERS ? callers : members;
    }

    /** Returns whose token this is, if anyone's. How long it takes says nothing of the tokens. */
    public Optional<Role> roleOf(String token) {
        byte[] given = token.getBytes(UTF_8);
        for (Key key : file.keys()) {
            for (Role role : Role.values()) {
                if (key.token(role)
                        .filter(own -> MessageDigest.isEqual(given, own.getBytes(UTF_8)))
                        .isPresent()) {
                    return Optional.of(role);
                }
            }
        }
        return Optional.empty();
    }

    /** Returns whether the key with which a peer passed an earlier handshake is still here. */
    boolean stillTrust(SSLSession session) {
        try {
            Certificate presented = session.getPeerCertificates()[0];
            return peers.contains(presented) || peers.stream().anyMatch(signer -> signed(signer, presented));
        } catch (SSLPeerUnverifiedException e) {
            return false;
        }
    }

    private static boolean signed(Certificate signer, Certificate certificate) {
        try {
            certificate.verify(signer.getPublicKey());
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static KeyManagerFactory present(Key key) throws GeneralSecurityException, IOException {
        Key.Member member = key.member();
        Identity identity = member == null ? key.caller() : member.identity();
        Certificate[] chain = {Identity.decodeCertificate(identity.certificate())};
        char[] noPassword = {};
        KeyStore store = emptyStore();
        store.setKeyEntry("own", identity.decodePrivateKey(), noPassword, chain);
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, noPassword);
        return factory;
    }

    private static SSLContext context(KeyManagerFactory own, List<Certificate> trusted)
            throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        for (Certificate certificate : trusted) {
            store.setCertificateEntry("trusted-" + store.size(), certificate);
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    /** It lives in memory only, so PKCS #12's slow encryption of its entries would buy nothing. */
    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }
}
