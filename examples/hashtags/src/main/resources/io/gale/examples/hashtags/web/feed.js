// A few of the latest posts. Once it is full, it changes one card at a time, slowly enough to be read.
const CARDS = 6;
const CHANGE_MILLIS = 1400;
const HASHTAG = /([#＃][\p{L}\p{N}_][\p{L}\p{M}\p{N}_\u200C\u200D]*)/u;

const list = document.getElementById('feed');
let shown = [];
let oldest = 0;
let changedAt = 0;

export function advance(posts, entryOf) {
  const fresh = posts.filter(entryOf).slice(-CARDS).filter(post => !shown.includes(post));
  while (shown.length < CARDS && fresh.length > 0) {
    shown.push(fresh.pop());
    list.append(card(shown.at(-1), entryOf));
    changedAt = Date.now();
  }
  if (fresh.length > 0 && Date.now() - changedAt > CHANGE_MILLIS) {
    shown[oldest] = fresh.pop();
    list.children[oldest].replaceWith(card(shown[oldest], entryOf));
    oldest = (oldest + 1) % CARDS;
    changedAt = Date.now();
  }
}

export function restart(posts, entryOf) {
  shown = [];
  oldest = 0;
  list.replaceChildren();
  advance(posts, entryOf);
}

function card(post, entryOf) {
  const item = d3.create('li').style('--hue', entryOf(post).hue);
  item.append('p').attr('class', 'text').attr('dir', 'auto')
    .selectAll('span').data(post.text.split(HASHTAG)).join('span')
    .classed('hashtag', (part, index) => index % 2 === 1)
    .text(part => part);
  item.append('p').attr('class', 'place').text(post.place || coordinates(post));
  return item.node();
}

function coordinates({lat, lon}) {
  return `${Math.abs(lat).toFixed(1)}° ${lat < 0 ? 'S' : 'N'}, ${Math.abs(lon).toFixed(1)}° ${lon < 0 ? 'W' : 'E'}`;
}
