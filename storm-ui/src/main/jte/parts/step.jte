@import io.gale.ui.view.Address
@param String label
@param Address to
<a class="button" href="${to == null ? null : to.href()}" aria-disabled="${to == null ? "true" : null}" data-in-place>${label}</a>
