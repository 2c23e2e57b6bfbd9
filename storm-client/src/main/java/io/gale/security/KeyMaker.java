package io.gale.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Makes a key. The JDK has no API that signs a certificate, so this runs its {@code keytool}. */
public final class KeyMaker {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern ADDRESS = Pattern.compile("[\\d.]+|[\\p{XDigit}]*:[\\p{XDigit}:.]*");
    private static final Pattern IPV4 = Pattern.compile("((25[0-5]|(2[0-4]|1\\d|[1-9]?)\\d)\\.){4}");
    private static final Pattern NAME = Pattern.compile("(\\*\\.)?(\\p{Alnum}[\\p{Alnum}-]*\\.)+");
    private static final String PASSWORD_VARIABLE = "GALE_KEYTOOL_PASSWORD";

    /**
     * A cluster must not stop on a date that nobody remembers. Apple's systems refuse a server's certificate that lasts
     * over 825 days, unless it begins before July 2019: https://support.apple.com/103769
     */
    private static final List<String> VALIDITY = List.of("-startdate", "2019/06/01 00:00:00", "-validity", "36500");

    private final String id = HexFormat.of().formatHex(randomBytes(4));
    private final String password = secret();
    private final Path store;

    private KeyMaker(Path store) {
        this.store = store;
    }

    /** Returns whether a certificate can name the host. */
    public static boolean canName(String host) {
        if (!ADDRESS.matcher(host).matches()) {
            return NAME.matcher(host + ".").matches();
        }
        try {
            // URI is the JDK's one parser of IPv6 addresses that never looks a name up.
            return IPV4.matcher(host + ".").matches() || new URI("//[" + host + "]").getHost() != null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    /**
     * Makes a key whose certificate browsers take for these hosts, of which there is at least one.
     *
     * @throws IllegalArgumentException if one is neither a host's name nor an address
     */
    public static Key make(List<String> hosts) throws IOException {
        String names = hosts.stream().map(KeyMaker::alternativeName).collect(joining(","));
        Path folder = Files.createTempDirectory("gale-key");
        Path store = folder.resolve("store.p12");
        try {
            return new KeyMaker(store).make(hosts, names);
        } catch (GeneralSecurityException e) {
            throw new IOException("Cannot read what keytool made: " + e.getMessage(), e);
        } finally {
            Files.deleteIfExists(store);
            Files.delete(folder);
        }
    }

    private Key make(List<String> hosts, String names) throws IOException, GeneralSecurityException {
        generate("authority", "-ext", "bc:c=ca:true,pathlen:0", "-ext", "ku:c=keyCertSign");
        generate("member", "-signer", "authority", "-ext", "eku=serverAuth,clientAuth", "-ext", "san=" + names);
        generate("caller", "-ext", "eku=clientAuth");
        KeyStore made = KeyStore.getInstance(store.toFile(), password.toCharArray());
        return new Key(
                id,
                hosts,
                identity(made, "authority").certificate(),
                identity(made, "caller"),
                secret(),
                new Key.Member(identity(made, "member"), secret(), secret(), secret()));
    }

    private void generate(String alias, String... options) throws IOException {
        Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
        List<String> command = new ArrayList<>(List.of(keytool.toString(), "-J-XX:TieredStopAtLevel=1"));
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-groupname", "secp256r1", "-alias", alias));
        command.addAll(List.of("-dname", "CN=Gale " + alias + " " + id));
        command.addAll(List.of("-keystore", store.toString(), "-storetype", "PKCS12"));
        command.addAll(List.of("-storepass:env", PASSWORD_VARIABLE));
        command.addAll(VALIDITY);
        command.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put(PASSWORD_VARIABLE, password);
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        try {
            if (process.waitFor() != 0) {
                throw new IOException(keytool + " failed: " + output.strip());
            }
        } catch (InterruptedException e) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private Identity identity(KeyStore made, String alias) throws GeneralSecurityException {
        Base64.Encoder base64 = Base64.getEncoder();
        return new Identity(
                base64.encodeToString(made.getKey(alias, password.toCharArray()).getEncoded()),
                base64.encodeToString(made.getCertificate(alias).getEncoded()));
    }

    private static String alternativeName(String host) {
        if (!canName(host)) {
            throw new IllegalArgumentException("A certificate cannot name the host '" + host
                    + "'. Give an address, or a name of ASCII letters, digits, hyphens and dots.");
        }
        return (ADDRESS.matcher(host).matches() ? "ip:" : "dns:") + host;
    }

    private static String secret() {
        return HexFormat.of().formatHex(randomBytes(24));
    }

    private static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
