@import gg.jte.Content
@import io.gale.security.Role
@import io.gale.ui.pages.Visit
@param Visit visit
@param String title
@param Content content
@param Content trail = null
@param boolean live = true
<!DOCTYPE html>
<html lang="en">
<head>
  @template.parts.head(title)
  <link rel="stylesheet" href="assets/uPlot.min.css">
  <link rel="stylesheet" href="assets/parts.css">
  <link rel="stylesheet" href="assets/graph.css">
  <script src="assets/uPlot.iife.min.js" defer></script>
  <link rel="modulepreload" href="assets/morph.js">
  <script src="assets/live.js" type="module"></script>
  <script src="assets/plots.js" type="module"></script>
  <script src="assets/actions.js" type="module"></script>
  <script src="assets/aids.js" type="module"></script>
</head>
<body>
  @template.parts.icons()
  <a class="skip" href="#main">Skip to the content</a>
  <header class="bar">
    <nav id="trail" aria-label="Breadcrumb">
      <a class="brand" href="./"><img src="assets/icon.svg" alt="" width="22" height="22">Gale</a>
      @if(trail != null)${trail}@endif
    </nav>
    <button id="live" type="button" class="quiet" title="Pause or resume updates">Live</button>
    @template.parts.themeButton()
    @if(visit.visitor().loggedInAs() != null)
      <form id="logout" method="post" action="logout">
        @if(visit.visitor().loggedInAs() == Role.VIEWER)<small title="This login reads, and changes nothing">Viewer</small>@endif
        <button class="quiet">Log out</button>
      </form>
    @endif
  </header>
  <p id="stale" role="alert" hidden></p>
  <main id="main" tabindex="-1" data-live="${live}">
    ${content}
  </main>
  <div id="notices" role="status"></div>
</body>
</html>
