@param String label
@param String note
<div class="controls" id="filtering">
  <input type="search" id="filter" placeholder="${label}" aria-label="${label}" autocomplete="off" spellcheck="false">
  <span class="soft">${note}</span>
</div>
<p class="nothing" id="no-match" hidden>Nothing matches.</p>
