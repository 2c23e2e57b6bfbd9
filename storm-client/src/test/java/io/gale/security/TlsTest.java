package io.gale.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.config.ConfigException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final int WELCOME = 1;
    private static final List<String> ODD_HOSTS =
            List.of("a-1.example.com", "*.example.com", "1st", "10.0.0.255", "fe80::1:2");

    private static KeyFile first;
    private static Key second;

    @TempDir
    private Path folder;

    private record Link(Socket client, Socket server, Socket served) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            client.close();
            served.close();
        }
    }

    @BeforeAll
    static void makeKeys() throws IOException {
        first = KeyFile.of(KeyMaker.make(List.of("localhost", "127.0.0.1", "::1")));
        second = KeyMaker.make(ODD_HOSTS);
    }

    @Test
    void aPortAdmitsItsAudienceAlone() throws IOException {
        KeyFile stranger = KeyFile.of(second);
        assertThat(admits(first, Audience.MEMBERS, first)).isTrue();
        assertThat(admits(first, Audience.MEMBERS, first.forCallers())).isFalse();
        assertThat(admits(first, Audience.MEMBERS, stranger)).isFalse();
        assertThat(admits(first, Audience.CALLERS, first)).isTrue();
        assertThat(admits(first, Audience.CALLERS, first.forCallers())).isTrue();
        assertThat(admits(first, Audience.CALLERS, stranger.forCallers())).isFalse();
    }

    @Test
    void aStrangerWhoTrustsTheServerIsStillRefused() throws IOException {
        KeyFile trustsBoth = new KeyFile(KeyFile.FORMAT, List.of(first.newest(), second), second.id());
        assertThat(admits(first, Audience.MEMBERS, trustsBoth)).isFalse();
    }

    @Test
    void aCallerCannotPoseAsAServer() throws IOException {
        assertThat(admits(first.forCallers(), Audience.CALLERS, first)).isFalse();
    }

    @Test
    void aCallerTrustsTheOldKeyUntilItIsRenewedAfterTheLastStep() throws IOException {
        KeyFile added = first.nextStep(() -> second);
        KeyFile settled = added.nextStep(() -> second).nextStep(() -> second);

        // This server presents the old key, and takes the callers of both.
        assertThat(admits(added, Audience.CALLERS, added.forCallers())).isTrue();
        assertThat(admits(added, Audience.CALLERS, settled.forCallers())).isFalse();
    }

    /** One process serves all audiences, and a resumed session shows no certificate. */
    @Test
    void aSessionFromALesserPortDoesNotOpenThatOfMembers() throws Exception {
        Keyring server = keyring(first);
        SSLContext caller = keyring(first.forCallers()).latest().context(Audience.MEMBERS);

        for (Audience lesser : List.of(Audience.WEB, Audience.CALLERS)) {
            assertThat(visit(caller, plain -> serve(server, lesser, plain))).isTrue();
            assertThat(visit(caller, plain -> Tls.accept(server, Audience.MEMBERS, plain)))
                    .as("after %s", lesser)
                    .isFalse();
        }
    }

    @Test
    void hostsThatAreOneStepApartAcceptEachOther() throws IOException {
        KeyFile before = first;
        KeyFile renewedCaller = first.nextStep(() -> second).forCallers();
        for (int step = 0; step < 3; step++) {
            KeyFile after = before.nextStep(() -> second);
            assertThat(admits(before, Audience.MEMBERS, after)).isTrue();
            assertThat(admits(after, Audience.MEMBERS, before)).isTrue();
            assertThat(admits(after, Audience.CALLERS, renewedCaller)).isTrue();
            before = after;
        }
        assertThat(before.keys()).containsExactly(second);
        assertThat(before.retired()).extracting(KeyFile.Retired::id).containsExactly(first.inUse());
        assertThat(before.forCallers().retired()).isEmpty();
    }

    @Test
    void aConnectionEndsWhenItsKeyLeavesTheFile() throws IOException {
        Keyring server = keyring(first);
        try (Link link = link(server, Audience.MEMBERS, keyring(first))) {
            Files.writeString(server.path(), KeyFile.of(second).toJson());
            link.client().setSoTimeout(60_000);
            assertThat(link.client().getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aFileThatIsHalfCopiedOrGoneLeavesTheLastKeyInForce() throws IOException {
        Keyring keyring = keyring(first);
        for (String text :
                List.of("", first.toJson().substring(0, 900), first.forCallers().toJson())) {
            Files.writeString(keyring.path(), text);
            assertThat(keyring.refresh().file()).isEqualTo(first);
        }
        Files.delete(keyring.path());
        assertThat(keyring.refresh().file()).isEqualTo(first);
    }

    @Test
    void aFileMayHaveAByteOrderMarkAndCarriageReturns() throws IOException {
        assertThat(KeyFile.read(write("\uFEFF" + first.toJson().replace("\n", "\r\n"))))
                .isEqualTo(first);
    }

    @Test
    void anUnusableFileIsRefusedWithTheWayOutAndNoSecret() throws IOException {
        Path open = Files.setPosixFilePermissions(write(first.toJson()), PosixFilePermissions.fromString("rw-r--r--"));
        Map.of(
                        open,
                        "chmod g-w,o-rw",
                        Files.setPosixFilePermissions(
                                write(first.toJson()), PosixFilePermissions.fromString("rw-rw----")),
                        "its group can change",
                        folder.resolve("absent"),
                        "storm key create",
                        write("{\"format\": 2}"),
                        "has format 2",
                        folder,
                        "is a folder",
                        write(first.toJson().replace("\"keys\"", "\"kees\"")),
                        "is damaged",
                        write(first.toJson().replace("\"MII", "\"")),
                        "is damaged")
                .forEach((file, message) -> assertThatThrownBy(() -> Keyring.of(Map.of(Keyring.FILE, file.toString())))
                        .isInstanceOf(ConfigException.class)
                        .hasMessageContaining(message)
                        .hasNoCause());
    }

    @Test
    void theServersCertificateLastsAndBeginsBeforeApplesLimitOnLifetimes() throws Exception {
        X509Certificate certificate = (X509Certificate)
                Identity.decodeCertificate(first.newest().member().identity().certificate());

        assertThat(certificate.getNotBefore()).isBefore(Instant.parse("2019-06-30T00:00:00Z"));
        assertThat(certificate.getNotAfter()).isAfter(Instant.parse("2119-01-01T00:00:00Z"));
    }

    @Test
    void aTokenHasItsRoleAndACallersCredentialHasNoOther() throws IOException {
        Credentials credentials = keyring(first).latest();
        for (Role role : Role.values()) {
            String token = first.newest().token(role).orElseThrow();
            assertThat(credentials.roleOf(token)).contains(role);
            assertThat(first.forCallers().toJson().contains(token)).isEqualTo(role == Role.CALLER);
            assertThat(first.toString()).doesNotContain(token);
        }
        assertThat(credentials.roleOf("")).isEmpty();
        assertThat(credentials.roleOf(second.callerToken())).isEmpty();
    }

    @Test
    void aCertificateNamesOnlyWhatKeytoolTakes() {
        assertThat(second.hosts()).isEqualTo(ODD_HOSTS);
        assertThat(List.of("", "a_b", "-a", "a..b", "a.", "caf\u00e9", "a,ip:1", "256.0.0.1", "1.2.3", "a:1", ":::"))
                .noneMatch(KeyMaker::canName);
    }

    private boolean admits(KeyFile server, Audience audience, KeyFile client) throws IOException {
        Keyring serverKey = keyring(server);
        Keyring clientKey = keyring(client);
        try (Link link = link(serverKey, audience, clientKey)) {
            link.client().getOutputStream().write(7);
            return link.server().getInputStream().read() == 7;
        } catch (IOException refused) {
            return false;
        }
    }

    private static Link link(Keyring server, Audience audience, Keyring client) throws IOException {
        try (ServerSocket port = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Socket plain = new Socket(port.getInetAddress(), port.getLocalPort());
            Socket served = port.accept();
            CompletableFuture<Socket> connected = CompletableFuture.supplyAsync(() -> {
                try {
                    SSLSocket socket = Tls.connect(client, plain);
                    assertThat(socket.getInputStream().read()).isEqualTo(WELCOME);
                    return socket;
                } catch (IOException refused) {
                    return plain;
                }
            });
            SSLSocket accepted = Tls.accept(server, audience, served);
            accepted.getOutputStream().write(WELCOME);
            return new Link(connected.join(), accepted, served);
        }
    }

    private interface Acceptor {
        Socket accept(Socket plain) throws IOException;
    }

    /** Returns whether the client is welcomed. It names every port alike, and so offers the last one's session. */
    private static boolean visit(SSLContext client, Acceptor acceptor) throws IOException {
        try (ServerSocket port = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket plain = new Socket(port.getInetAddress(), port.getLocalPort());
                Socket served = port.accept()) {
            CompletableFuture<Boolean> welcomed = CompletableFuture.supplyAsync(() -> {
                try (plain) {
                    Socket socket = client.getSocketFactory().createSocket(plain, "localhost", 1, false);
                    return socket.getInputStream().read() == WELCOME;
                } catch (IOException refused) {
                    return false;
                }
            });
            try {
                acceptor.accept(served).getOutputStream().write(WELCOME);
            } catch (IOException refused) {
                served.close();
            }
            return welcomed.join();
        }
    }

    /** Serves as a port with an engine does, which leaves a visitor of the web unwatched. */
    private static Socket serve(Keyring server, Audience audience, Socket plain) throws IOException {
        SSLSocket socket =
                (SSLSocket) server.latest().context(audience).getSocketFactory().createSocket(plain, null, false);
        socket.setSSLParameters(Tls.serverEngine(server, audience).getSSLParameters());
        return socket;
    }

    private Keyring keyring(KeyFile content) throws IOException {
        return Keyring.at(write(content.toJson()));
    }

    private Path write(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "", ".key"), text);
    }
}
