// The map: land, a dot for each post, and ripples and names for some of those that have just come.
const WIDTH = 1000;
const HEIGHT = 522;
const FEW_DOTS = 60;
const RIPPLES_AT_ONCE = 8;
const CALLOUT_MILLIS = 3200;
const CALLOUT_ROOM = {x: 110, y: 30};

const projection = d3.geoNaturalEarth1().fitExtent([[4, 4], [WIDTH - 4, HEIGHT - 4]], {type: 'Sphere'});
const dots = d3.select('#dots');
const callouts = d3.select('#callouts');
const identities = new WeakMap();
let postsSeen = 0;

const place = post => projection([post.lon, post.lat]);

export async function drawLand() {
  const path = d3.geoPath(projection);
  d3.selectAll('#map svg').attr('viewBox', `0 0 ${WIDTH} ${HEIGHT}`);
  const layers = {sea: {type: 'Sphere'}, grid: d3.geoGraticule().step([30, 30])(), land: await d3.json('land.json')};
  for (const [name, shape] of Object.entries(layers)) {
    d3.select('#land').append('path').attr('class', name).attr('d', path(shape));
  }
}

/** Shows exactly those posts for which entryOf has a hashtag. */
export function show(posts, entryOf) {
  const shown = posts.filter(entryOf);
  dots.classed('few', shown.length < FEW_DOTS).selectAll('.dot')
    .data(shown, identity)
    .join(enter => circles(enter, 'dot').call(dot => dot.append('title').text(post => post.text)))
    .style('--hue', post => entryOf(post).hue);
}

/** Draws the eye to a few new posts, spread over the time until the next ones come. */
export function announce(arrived, entryOf, millis) {
  const some = arrived.filter(entryOf).slice(-RIPPLES_AT_ONCE);
  circles(dots.selectAll(null).data(some).enter(), 'ripple')
    .style('--hue', post => entryOf(post).hue)
    .style('animation-delay', (post, index) => `${index * millis / some.length}ms`)
    .call(removeLater);
  const named = some.find(hasRoom);
  if (named) {
    const [x, y] = place(named);
    callouts.append('p').datum(named)
      .style('--x', x / WIDTH).style('--y', y / HEIGHT).style('--hue', entryOf(named).hue)
      .call(removeLater)
      .append('bdi').text(entryOf(named).label);
  }
}

export function clearCallouts() {
  callouts.selectAll('p').remove();
}

function identity(post) {
  if (!identities.has(post)) {
    identities.set(post, postsSeen++);
  }
  return identities.get(post);
}

function circles(enter, kind) {
  return enter.append('circle').attr('class', kind).attr('r', 3)
    .attr('cx', post => place(post)[0]).attr('cy', post => place(post)[1]);
}

function removeLater(selection) {
  setTimeout(() => selection.remove(), CALLOUT_MILLIS);
}

function hasRoom(post) {
  const scale = callouts.node().clientWidth / WIDTH;
  const [x, y] = place(post);
  return callouts.selectAll('p').data().map(place).every(([otherX, otherY]) =>
    Math.abs(x - otherX) * scale > CALLOUT_ROOM.x || Math.abs(y - otherY) * scale > CALLOUT_ROOM.y);
}
