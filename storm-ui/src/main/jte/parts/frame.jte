@import gg.jte.Content
@param String title
@param Content content
@param Content trail = null
@param boolean live = true
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Gale</title>
  <link rel="icon" href="assets/icon.svg">
  <link rel="stylesheet" href="assets/uPlot.min.css">
  <link rel="stylesheet" href="assets/base.css">
  <link rel="stylesheet" href="assets/parts.css">
  <link rel="stylesheet" href="assets/graph.css">
  <script src="assets/theme.js"></script>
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
    <button id="theme" type="button" class="quiet" aria-label="Switch between light and dark" title="Switch between light and dark">@template.parts.icon("theme")</button>
  </header>
  <p id="stale" role="alert" hidden></p>
  <main id="main" tabindex="-1" data-live="${live}">
    ${content}
  </main>
  <div id="notices" role="status"></div>
</body>
</html>
