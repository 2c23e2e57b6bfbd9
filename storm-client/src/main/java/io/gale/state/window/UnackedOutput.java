package io.gale.state.window;

import io.gale.window.bolt.Settlement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.storm.tuple.Tuple;

/**
 * The output of windows that is under way, or whose failure is not yet committed. It outlives a rollback: a window that
 * fired before the last commit does not fire again, so only the replays of its inputs can make up for lost output.
 */
final class UnackedOutput implements Settlement.Witness {
    private final Consumer<List<Tuple>> onFailure;
    private final Set<Output> outputs = new HashSet<>();

    // Time is counted in saves of the windows.
    private long saves;
    private long committedSaves;

    /** Hears of the inputs of each output that has failed, or may have. */
    UnackedOutput(Consumer<List<Tuple>> onFailure) {
        this.onFailure = onFailure;
    }

    @Override
    public Settlement.Ending emitted(List<Tuple> inputs) {
        Output output = new Output(inputs);
        outputs.add(output);
        return output;
    }

    void saved() {
        saves++;
    }

    /** The latest save is final. */
    void committed() {
        committedSaves = saves;
        outputs.removeIf(output -> output.failedAt < committedSaves);
    }

    /** Called once the windows are as they were committed. All that they hold has been failed, so nothing can wait. */
    void rolledBack() {
        outputs.removeIf(output -> output.emittedAt >= committedSaves);
        outputs.forEach(Output::fail);
    }

    private final class Output implements Settlement.Ending {
        private final List<Tuple> inputs;
        private final long emittedAt = saves;
        private long failedAt = Long.MAX_VALUE;

        Output(List<Tuple> inputs) {
            this.inputs = inputs;
        }

        @Override
        public void ended(boolean failed) {
            if (!failed) {
                outputs.remove(this);
            } else if (outputs.contains(this)) {
                fail();
            }
        }

        void fail() {
            failedAt = saves;
            onFailure.accept(inputs);
        }
    }
}
