<button id="theme" type="button" class="quiet" aria-label="Switch between light and dark" title="Switch between light and dark">@template.parts.icon("theme")</button>
