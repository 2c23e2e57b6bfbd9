/** What Storm's API says of services that can be stopped. */
@NullMarked
package org.apache.storm.daemon;

import org.jspecify.annotations.NullMarked;
