package io.gale.ui.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.util.Map;

/** Answers with a page. */
final class Templates {
    private static final TemplateEngine ENGINE =
            TemplateEngine.createPrecompiled(null, ContentType.Html, Templates.class.getClassLoader());

    private Templates() {}

    static void render(Context request, Page page, Visit visit) {
        StringOutput html = new StringOutput();
        ENGINE.render(page.template() + ".jte", Map.of("page", page, "visit", visit), html);
        request.contentType("text/html;charset=utf-8").result(html.toString().getBytes(UTF_8));
    }
}
