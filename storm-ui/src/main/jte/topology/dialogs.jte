@import io.gale.ui.pages.TopologyHead
@import io.gale.ui.view.Units
@param TopologyHead head
!{String name = head.name();}
@if(head.is("INACTIVE"))
  @template.parts.dialog(id = "switch-dialog", title = "Activate " + name + "?", verb = "Activate", action = "activate", route = head.route("activate"), subject = name, content = @`
    <p>Its spouts begin to emit again.</p>
  `)
@else
  @template.parts.dialog(id = "switch-dialog", title = "Deactivate " + name + "?", verb = "Deactivate", action = "deactivate", route = head.route("deactivate"), subject = name, content = @`
    <p>Its spouts stop emitting. Its bolts finish what is queued, and keep their state.</p>
  `)
@endif
@template.parts.dialog(id = "kill-dialog", title = "Kill " + name + "?", verb = "Kill", action = "kill", route = head.route("kill"), subject = name, danger = true, content = @`
  <p>Its spouts stop at once, and its workers after the wait. What they hold in memory is lost. This cannot be undone.</p>
  <label class="field">Seconds for tuples in flight to finish <input type="number" name="wait" min="0" max="86400" value="${head.waitSecs()}" required></label>
`)
@template.parts.dialog(id = "rebalance-dialog", title = "Rebalance " + name, verb = "Rebalance", action = "rebalance", route = head.route("rebalance"), subject = name, content = @`
  <p>The spouts pause only while the queues drain. Executors that change start afresh; the others keep their state.</p>
  <label class="field">Workers <input type="number" name="workers" min="1" value="${head.wantedWorkers()}" required></label>
  <fieldset>
    <legend>Executors</legend>
    @for(var component : head.components())
      <label class="field"><bdi>${component.get_id()}</bdi> <small>up to ${Units.exact(component.get_num_tasks())}</small><input type="number" data-component="${component.get_id()}" min="1" max="${component.get_num_tasks()}" value="${component.get_num_executors()}" required></label>
    @endfor
  </fieldset>
`)
@if(head.suggestion().isPresent())
  !{var suggestion = head.suggestion().get();}
  @template.parts.dialog(id = "remedy-dialog", title = suggestion.label() + "?", verb = "Rebalance", action = "remedy", route = head.route("rebalance"), subject = name, content = @`
    <p><bdi>${head.now().get_bottleneck().get_explanation()}</bdi></p>
    <p>The spouts pause only while the queues drain, and executors that change start afresh. This is the same as:</p>
    <pre>${head.now().get_bottleneck().get_command()}</pre>
    <input type="hidden" name="options" value="${suggestion.options()}">
  `)
@endif
