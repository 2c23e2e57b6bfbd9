/** The benchmarks' topologies, written against Storm's API alone. */
@NullMarked
package io.gale.examples.benchmark.topology;

import org.jspecify.annotations.NullMarked;
