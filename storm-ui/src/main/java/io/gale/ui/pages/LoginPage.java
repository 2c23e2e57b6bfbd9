package io.gale.ui.pages;

/**
 * Asks for a token. It is open to anyone, so it tells nothing of the cluster.
 *
 * @param refusal why the last try failed, or empty
 */
public record LoginPage(String refusal) implements Page {
    @Override
    public String template() {
        return "login";
    }
}
