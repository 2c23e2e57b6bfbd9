<svg class="sprite" aria-hidden="true">
  <symbol id="icon-good" viewBox="0 0 16 16"><circle cx="8" cy="8" r="6.3"/><path d="m5.3 8.2 1.9 1.9 3.5-3.9"/></symbol>
  <symbol id="icon-warn" viewBox="0 0 16 16"><path d="M8 2 14.6 13.6H1.4zM8 6.6v3M8 11.6v.1"/></symbol>
  <symbol id="icon-bad" viewBox="0 0 16 16"><path d="M5.4 1.7h5.2l3.7 3.7v5.2l-3.7 3.7H5.4l-3.7-3.7V5.4zM5.9 5.9l4.2 4.2m0-4.2-4.2 4.2"/></symbol>
  <symbol id="icon-quiet" viewBox="0 0 16 16"><circle cx="8" cy="8" r="6.3"/><path d="M5.3 8h5.4"/></symbol>
  <symbol id="icon-busy" viewBox="0 0 16 16"><path d="M9 1.5 3.3 9h4.2L7 14.5 12.7 7H8.5z"/></symbol>
  <symbol id="icon-held" viewBox="0 0 16 16"><path d="M5.5 3.5v9m5-9v9"/></symbol>
  <symbol id="icon-theme" viewBox="0 0 16 16"><circle cx="8" cy="8" r="6.3"/><path d="M8 1.7a6.3 6.3 0 0 1 0 12.6z" fill="currentColor"/></symbol>
</svg>
