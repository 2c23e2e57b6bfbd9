package io.gale.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.security.Key;
import io.gale.security.Role;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Calls a UI on loopback. Requests are written by hand, since the JDK's client will not set Host. */
record Client(SocketFactory sockets, int port) {
    /** What a browser adds when it opens a page. */
    static final String NAVIGATION =
            "Sec-Fetch-Mode: navigate\r\nSec-Fetch-Dest: document\r\nSec-Fetch-Site: same-origin";

    /** A route that is behind the gate, and answers without Nimbus. */
    static final String READ = "GET /assets/live.js";

    record Reply(String text) {
        int status() {
            return Integer.parseInt(text.split(" ", 3)[1]);
        }

        List<String> headers(String name) {
            return Pattern.compile("(?im)^" + name + ": (.*)$")
                    .matcher(text.substring(0, text.indexOf("\r\n\r\n")))
                    .results()
                    .map(header -> header.group(1))
                    .toList();
        }

        /** Returns the header that a browser would send from now on. */
        String cookie() {
            return "Cookie: " + headers("Set-Cookie").get(0).split(";", 2)[0];
        }
    }

    static Client trusting(Key key, UiServer ui) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setCertificateEntry("authority", Keys.certificate(key.authority()));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return new Client(context.getSocketFactory(), ui.address().getPort());
    }

    static Client plain(UiServer ui) {
        return new Client(SocketFactory.getDefault(), ui.address().getPort());
    }

    static String bearer(Key key, Role role) {
        return "Authorization: Bearer " + key.token(role).orElseThrow();
    }

    Reply send(String request, String... headers) throws IOException {
        return sendBody(request, "", headers);
    }

    Reply logIn(Key key, Role role) throws IOException {
        return sendBody("POST /login.html", "token=" + key.token(role).orElseThrow());
    }

    Reply sendBody(String request, String body, String... headers) throws IOException {
        List<String> lines = new ArrayList<>(List.of(request + " HTTP/1.1", "Connection: close"));
        lines.addAll(List.of(headers));
        if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
            lines.add("Host: localhost");
        }
        lines.addAll(List.of("Content-Length: " + body.getBytes(UTF_8).length, "", body));
        try (Socket socket = sockets.createSocket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(String.join("\r\n", lines).getBytes(UTF_8));
            return new Reply(new String(socket.getInputStream().readAllBytes(), UTF_8));
        }
    }
}
