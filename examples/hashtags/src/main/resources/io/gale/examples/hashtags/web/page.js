// Asks the server for news, and hands it to the ranking, the map and the feed. Posts only ever become text nodes.
import * as feed from './feed.js';
import * as ranking from './ranking.js';
import * as world from './world.js';

const POLL_MILLIS = 500;
const SILENCE_MILLIS = 6000;
const POSTS_KEPT = 1000;

const element = id => document.getElementById(id);
const plural = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

let posts = [];
let cursor = 0;
let rankingsSeen = 0;
let rankingHeardAt = Date.now();
let paused = false;

function showStatus(state, text) {
  element('status').dataset.state = state;
  if (element('status').textContent !== text) {
    element('status').textContent = text;
  }
}

function showSource({source, synthetic, windowSeconds, progress}) {
  element('source').hidden = false;
  element('source').classList.toggle('synthetic', synthetic);
  element('source').textContent = synthetic ? `Synthetic posts, ${source}` : source;
  element('window').textContent = `posts in the last ${plural(windowSeconds, 'second')}`;
  element('progress').textContent = `${plural(progress.read, 'post')} read.`;
  element('problem').hidden = progress.skipped === 0;
  element('problem').textContent = `Skipped ${plural(progress.skipped, 'line')}. ${progress.lastProblem}`;
}

function showChoice() {
  const chosen = ranking.chosen();
  element('scope').textContent = chosen ? `with ${chosen.label}` : 'choose a hashtag to see only its posts';
  world.show(posts, ranking.entryOf);
}

function take(news) {
  cursor = news.cursor;
  if (news.rankings !== rankingsSeen) {
    rankingsSeen = news.rankings;
    rankingHeardAt = Date.now();
  }
  const arrived = news.posts.map(post => JSON.parse(post));
  posts = posts.concat(arrived).slice(-POSTS_KEPT);
  const latest = JSON.parse(news.ranking);
  if (latest) {
    showSource(latest);
    ranking.show(latest.hashtags);
    showChoice();
    world.announce(arrived, ranking.entryOf, POLL_MILLIS);
    feed.advance(posts, ranking.entryOf);
  }
  if (Date.now() - rankingHeardAt > SILENCE_MILLIS) {
    showStatus('trouble', 'Waiting for the topology or Redis');
  } else if (!latest) {
    showStatus('still', 'Starting');
  } else {
    showStatus(...latest.progress.ended ? ['still', 'End of the file'] : ['live', 'Live']);
  }
}

async function poll() {
  try {
    if (!paused && !document.hidden) {
      const news = await fetch(`news/${cursor}`).then(response => response.json()).catch(() => null);
      if (news && !paused) {
        take(news);
      } else if (!paused) {
        showStatus('trouble', 'The example has stopped');
      }
    }
  } finally {
    setTimeout(poll, POLL_MILLIS);
  }
}

element('pause').addEventListener('click', () => {
  paused = !paused;
  element('pause').textContent = paused ? 'Resume' : 'Pause';
  showStatus('still', paused ? 'Paused' : 'Resuming');
});

ranking.onChoice(() => {
  showChoice();
  world.clearCallouts();
  feed.restart(posts, ranking.entryOf);
});

await world.drawLand();
poll();
