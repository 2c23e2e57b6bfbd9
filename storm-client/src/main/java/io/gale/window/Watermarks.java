package io.gale.window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Works out how far event time has come, from the times that each sender of each stream has sent. The watermark is that
 * of the slowest sender, less the lag.
 *
 * <p>A sender that has nothing to send must not stop time for good, so one that stays silent is passed over until it is
 * heard again. Silence is counted in calls of {@link #beat()}, so that none is counted while nobody listens.
 */
public final class Watermarks {
    private final long lag;
    private final long senderPatience;
    private final long streamPatience;
    private final List<Input> inputs = new ArrayList<>();

    /**
     * @param senderPatience after how many silent beats a sender gives way to the others of its stream
     * @param streamPatience after how many silent beats a stream gives way to the streams that have gone on without it
     */
    public Watermarks(long lag, long senderPatience, long streamPatience) {
        this.lag = lag;
        this.senderPatience = senderPatience;
        this.streamPatience = streamPatience;
    }

    /** Adds a stream that has so many senders. */
    public Input addInput(int senders) {
        Input input = new Input(senders);
        inputs.add(input);
        return input;
    }

    /** Counts a beat of silence against each sender that was not heard since the last. */
    public void beat() {
        boolean anyHeard = inputs.stream().anyMatch(Input::isHeard);
        inputs.forEach(input -> input.beat(anyHeard));
    }

    /** The watermark, if there is one. It may be lower than before. */
    public OptionalLong watermark() {
        long slowest = inputs.stream()
                .filter(input -> !input.isPassedOver() || input.isHeard())
                .mapToLong(Input::time)
                .min()
                .orElse(Windows.NEVER);
        return slowest == Windows.NEVER ? OptionalLong.empty() : OptionalLong.of(slowest - lag);
    }

    /** Whether every sender has been silent for so long that none is waited for. */
    public boolean isSilent() {
        return inputs.stream().allMatch(Input::isSilent);
    }

    /** One stream. */
    public final class Input {
        private final long[] latest;
        private final boolean[] heard;
        private final long[] silentBeats;
        /** Counts from when another stream went on without this one: if all stop together, none falls behind. */
        private long beatsBehind;

        private Input(int senders) {
            latest = new long[senders];
            heard = new boolean[senders];
            silentBeats = new long[senders];
            Arrays.fill(latest, Windows.NEVER);
            Arrays.fill(silentBeats, senderPatience);
        }

        /** Notes a time from one of the senders, which are numbered from 0. */
        public void observe(int sender, long time) {
            if (!heard[sender]) {
                hear(sender);
            }
            latest[sender] = Math.max(latest[sender], EventTimeWindows.bounded(time));
        }

        private void hear(int sender) {
            if (isSilent()) {
                Arrays.fill(silentBeats, 0); // The first to speak after a pause waits for the others anew.
            }
            silentBeats[sender] = 0;
            heard[sender] = true;
        }

        /** Whether time has gone on without this stream, as of the last beat. */
        public boolean isPassedOver() {
            return beatsBehind >= streamPatience;
        }

        private boolean isHeard() {
            return IntStream.range(0, heard.length).anyMatch(sender -> heard[sender]);
        }

        private boolean isSilent() {
            return Arrays.stream(silentBeats).allMatch(beats -> beats >= senderPatience);
        }

        private void beat(boolean anyHeard) {
            if (isHeard()) {
                beatsBehind = 0;
            } else if (anyHeard || beatsBehind > 0) {
                beatsBehind++;
            }
            for (int sender = 0; sender < heard.length; sender++) {
                if (!heard[sender] && silentBeats[sender] < senderPatience) {
                    silentBeats[sender]++;
                }
                heard[sender] = false;
            }
        }

        /** The time of the slowest sender that is waited for or, if none is, that of the fastest. */
        private long time() {
            return IntStream.range(0, latest.length)
                    .filter(sender -> silentBeats[sender] < senderPatience)
                    .mapToLong(sender -> latest[sender])
                    .min()
                    .orElseGet(() -> Arrays.stream(latest).max().orElse(Windows.NEVER));
        }
    }
}
