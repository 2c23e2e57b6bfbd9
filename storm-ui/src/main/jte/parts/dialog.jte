@import gg.jte.Content
@param String id
@param String title
@param String verb
@param String action
@param String route
@param String subject
@param boolean danger = false
@param Content content
<%-- actions.js knows, by data-action, what to send to the route. --%>
<dialog id="${id}" aria-labelledby="${id}-title">
  <form data-action="${action}" data-route="${route}" data-subject="${subject}">
    <h2 id="${id}-title"><bdi>${title}</bdi></h2>
    ${content}
    <p class="refusal" role="alert"></p>
    <footer>
      <button type="button" data-closes>Cancel</button>
      <button class="${danger ? "danger" : "primary"}">${verb}</button>
    </footer>
  </form>
</dialog>
