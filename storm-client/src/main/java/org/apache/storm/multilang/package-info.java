/** The messages between a task and its child process, and their encoding. */
@NullMarked
package org.apache.storm.multilang;

import org.jspecify.annotations.NullMarked;
