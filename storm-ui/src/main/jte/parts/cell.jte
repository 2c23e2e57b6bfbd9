@import io.gale.ui.view.Cell
@param Cell cell
<span class="value ${cell.tone() != null ? cell.tone().css() : cell.isNil() ? "nil" : ""}" title="${cell.exact()}">
  @if(cell.tone() != null)@template.parts.icon(cell.tone().css())@endif
  @if(cell.link() != null)<a href="${cell.link().href()}">${cell.text()}</a>@else<bdi>${cell.text()}</bdi>@endif
  @if(cell.bar() != null)@template.parts.bar(cell.bar())@endif
</span>
