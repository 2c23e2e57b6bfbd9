@import io.gale.ui.pages.LoginPage
@import io.gale.ui.pages.Visit
@param LoginPage page
@param Visit visit
<!DOCTYPE html>
<html lang="en">
<head>
  @template.parts.head("Log in")
</head>
<body>
  @template.parts.icons()
  <header class="bar">
    <div id="trail"><span class="brand"><img src="assets/icon.svg" alt="" width="22" height="22">Gale</span></div>
    @template.parts.themeButton()
  </header>
  <main>
    <%-- It goes to this page's own address, which says where to go next. --%>
    <form class="card" id="login" method="post">
      <h1>Log in</h1>
      <label for="token">Token</label>
      <input id="token" name="token" type="password" autocomplete="current-password" aria-describedby="refusal help" aria-invalid="${page.refusal().isEmpty() ? null : "true"}" required autofocus>
      <p class="refusal" id="refusal" role="alert">${page.refusal()}</p>
      <button class="primary">Log in</button>
      <div id="help">
        <p>A host that has the cluster's key prints one. To see and change topologies:</p>
        <pre>storm key token operator</pre>
        <p>Only to see them:</p>
        <pre>storm key token viewer</pre>
      </div>
    </form>
  </main>
</body>
</html>
