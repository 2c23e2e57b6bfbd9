/** An acked word count over files, on two workers. {@code storm demo} runs it. */
@NullMarked
package io.gale.examples.wordcount;

import org.jspecify.annotations.NullMarked;
