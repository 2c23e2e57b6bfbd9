@import io.gale.ui.insight.Finding
@param Finding finding
<span class="badge ${finding.tone().css()}">@template.parts.icon(finding.tone().css())${finding.label()}</span>
