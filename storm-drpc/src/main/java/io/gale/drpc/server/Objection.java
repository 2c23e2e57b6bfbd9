package io.gale.drpc.server;

import io.netty.handler.codec.http.HttpResponseStatus;

/** Why an HTTP request is refused on its headers alone. */
record Objection(HttpResponseStatus status, String why) {}
