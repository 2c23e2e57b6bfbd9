package io.gale.trident.operator;

import static java.util.Objects.requireNonNull;

import io.gale.trident.row.Selection;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.trident.state.QueryFunction;
import org.apache.storm.trident.state.State;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Asks a state about all of a batch's rows at once, and appends the answers. */
public final class Query<S extends State, T> implements Operator {
    private static final long serialVersionUID = 1L;

    private final StateRef ref;
    private final Selection input;
    private final QueryFunction<S, T> function;
    private final Fields output;
    private transient @Nullable S state;

    public Query(StateRef ref, Selection input, QueryFunction<S, T> function, Fields output) {
        this.ref = ref;
        this.input = input;
        this.function = function;
        this.output = output;
    }

    @Override
    @SuppressWarnings("unchecked") // Storm's API does not tie a function to its state's type
    public void prepare(Host host) {
        state = (S) host.state(ref);
        host.prepare(function, input);
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        List<Object[]> rows = new ArrayList<>();
        return new Step() {
            @Override
            public void accept(int index, Object[] row) {
                rows.add(row);
            }

            @Override
            public void finish() {
                if (!rows.isEmpty()) {
                    answer(rows, new Output(out, output));
                }
            }
        };
    }

    @Override
    public void cleanup() {
        function.cleanup();
    }

    private void answer(List<Object[]> rows, Output collector) {
        List<TridentTuple> questions = new ArrayList<>(rows.size());
        rows.forEach(row -> questions.add(input.view(row)));
        List<T> answers = function.batchRetrieve(requireNonNull(state), questions);
        if (answers.size() != rows.size()) {
            throw new IllegalStateException(function.getClass().getName() + " returned " + answers.size()
                    + " results for " + rows.size() + " tuples. batchRetrieve must return one for each.");
        }
        int at = 0;
        for (T answer : answers) {
            function.execute(questions.get(at), answer, collector.after(rows.get(at)));
            at++;
        }
    }
}
