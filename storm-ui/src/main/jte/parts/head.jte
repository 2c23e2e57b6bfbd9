@param String title
<%-- The login page has this too, so Gate lets anyone load these assets. --%>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Gale</title>
<link rel="icon" href="assets/icon.svg">
<link rel="stylesheet" href="assets/base.css">
<script src="assets/theme.js"></script>
