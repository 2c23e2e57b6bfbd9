@import io.gale.generated.WorkerId
@import io.gale.ui.view.Address
@param WorkerId worker
@param String label = "Thread dump"
<form method="post" action="${Address.about("threads.html", worker).href()}"><button>${label}</button></form>
