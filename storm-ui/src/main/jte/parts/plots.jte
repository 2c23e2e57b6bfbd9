@import io.gale.generated.TopologyTimeline
@import io.gale.ui.pages.Visit
@import io.gale.ui.view.Plot
@import java.time.Instant
@import java.util.List
@param List<Plot> plots
@param TopologyTimeline timeline
@param Visit visit
<section class="card" id="history" aria-label="History">
  <div class="plots">
    @for(Plot plot : plots)
      <figure>
        <figcaption><h2>${plot.title()}</h2><span><strong>${plot.figure()}</strong> ${plot.figureOf()}</span></figcaption>
        <div class="plot" data-plot="${plot.data(timeline)}" data-drawn></div>
      </figure>
    @endfor
  </div>
  !{var events = timeline.get_events();}
  @if(!events.isEmpty())
    <ol class="events" aria-label="Events" tabindex="0">
      @for(int index = events.size() - 1; index >= 0; index--)
        !{var event = events.get(index);}
        <li data-kind="${event.get_kind()}"><time datetime="${Instant.ofEpochMilli(event.get_at_millis()).toString()}">${visit.ago(event.get_at_millis())}</time> <bdi>${event.get_text()}</bdi></li>
      @endfor
    </ol>
  @endif
</section>
