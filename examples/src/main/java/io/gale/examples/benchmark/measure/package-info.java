/** Ways to measure a running topology and check its result, written against Storm's API alone. */
@NullMarked
package io.gale.examples.benchmark.measure;

import org.jspecify.annotations.NullMarked;
