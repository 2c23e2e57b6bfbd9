package io.gale.ui.pages;

/** What a template shows. The template takes it as {@code page}, beside the {@link Visit}. */
public interface Page {
    /** Returns the template's name in src/main/jte, without its ending. */
    String template();
}
