package org.apache.storm.metric.api;

/** The running sum and count behind a mean. */
class MeanReducerState {
    int count;
    double sum;
}
