// The list of top hashtags. It gives each a hue for as long as it stays, and knows which one the reader chose.
const GOLDEN_ANGLE = 137.508;
const calm = matchMedia('(prefers-reduced-motion: reduce)');
const list = d3.select('#ranking');

let entries = new Map();
let huesGiven = 0;
let chosenKey = null;
let choiceListener = () => {};

export const chosen = () => entries.get(chosenKey);

export function onChoice(listener) {
  choiceListener = listener;
}

/** The hashtag under which a post is shown: the chosen one, or else its first in the ranking. May be undefined. */
export function entryOf(post) {
  return entries.get(post.keys.find(key => chosenKey === null ? entries.has(key) : key === chosenKey));
}

export function show(hashtags) {
  entries = new Map(hashtags.map(({key, spelling, count}) => {
    const hue = entries.get(key)?.hue ?? (250 + GOLDEN_ANGLE * huesGiven++) % 360;
    return [key, {key, label: `#${spelling}`, count, hue}];
  }));
  if (!entries.has(chosenKey)) {
    chosenKey = null;
  }

  const focused = document.activeElement;
  const tops = new Map(list.selectAll('li').nodes().map(row => [row, row.offsetTop]));
  const rows = list.selectAll('li').data([...entries.values()], entry => entry.key).join(addRow);
  rows.style('--hue', entry => entry.hue).style('--share', entry => entry.count / hashtags[0].count);
  rows.select('.name').text(entry => entry.label);
  rows.select('.count').text(entry => entry.count.toLocaleString('en'));
  markChoice();
  if (list.node().contains(focused)) {
    focused.focus({preventScroll: true}); // Moving a row drops its focus.
  }
  tops.forEach((top, row) => slide(row, top - row.offsetTop));
}

function addRow(enter) {
  const row = enter.append('li');
  const button = row.append('button').attr('type', 'button').on('click', (event, {key}) => {
    chosenKey = key === chosenKey ? null : key;
    markChoice();
    choiceListener();
  });
  button.append('bdi').attr('class', 'name');
  button.append('span').attr('class', 'count');
  return row;
}

function markChoice() {
  list.selectAll('button').attr('aria-pressed', entry => entry.key === chosenKey);
}

function slide(row, distance) {
  if (distance !== 0 && !calm.matches) {
    row.animate({translate: [`0 ${distance}px`, '0 0']}, {duration: 300, easing: 'ease-in-out'});
  }
}
