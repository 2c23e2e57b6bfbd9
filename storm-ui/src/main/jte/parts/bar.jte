@param double share
<svg class="gauge" aria-hidden="true"><rect width="100%" height="100%" rx="2"/><rect width="${Math.round(100 * share)}%" height="100%" rx="2"/></svg>
