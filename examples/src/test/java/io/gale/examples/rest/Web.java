package io.gale.examples.rest;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.examples.harness.TestCluster;
import io.gale.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;

/** Calls a server on loopback as a script would. */
record Web(int port) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Reply(int status, String body) {
        String text() {
            assertThat(status).as(body).isEqualTo(200);
            return body;
        }

        Map<String, Object> json() {
            return Json.parseObject(text());
        }

        /** Asserts that it is Storm's error object with this status, and returns the message. */
        String refusal(int expected) {
            assertThat(status).as(body).isEqualTo(expected);
            Map<String, Object> error = Json.parseObject(body);
            assertThat((String) error.get("error")).startsWith(expected + " ");
            assertThat(body).doesNotContain("Exception", "\\tat ");
            return (String) error.get("errorMessage");
        }
    }

    Reply get(String path) {
        return send("GET", path, "");
    }

    Reply post(String path, String body) {
        return send("POST", path, body);
    }

    Reply send(String method, String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, BodyPublishers.ofString(body))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .timeout(TestCluster.PATIENCE)
                .build();
        try {
            HttpResponse<String> response = CLIENT.send(request, BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Returns the path of the only topology. */
    String topologyPath() {
        return "/api/v1/topology/"
                + only(get("/api/v1/topology/summary").json(), "topologies").get("encodedId");
    }

    @SuppressWarnings("unchecked") // A test that names another kind of member fails on the cast.
    static List<Map<String, Object>> rows(Map<String, Object> object, String member) {
        return (List<Map<String, Object>>) object.get(member);
    }

    @SuppressWarnings("unchecked") // Likewise.
    static Map<String, Object> object(Map<String, Object> object, String member) {
        return (Map<String, Object>) object.get(member);
    }

    static Map<String, Object> only(Map<String, Object> object, String member) {
        assertThat(rows(object, member)).hasSize(1);
        return rows(object, member).get(0);
    }
}
