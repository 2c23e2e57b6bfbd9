package io.gale.trident.operator;

import static java.util.Objects.requireNonNull;

import io.gale.drpc.Outcomes;
import io.gale.drpc.ReturnInfo;
import io.gale.trident.json.StoredJson;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.trident.spout.IBatchID;
import org.jspecify.annotations.Nullable;

/** Answers a DRPC request with the rows of input 0, as JSON. Input 1 has the request's one row of return info. */
public final class Reply implements Operator {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Outcomes outcomes;

    @Override
    public void prepare(Host host) {
        outcomes = new Outcomes(host.conf());
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        List<Object[]> rows = new ArrayList<>();
        List<ReturnInfo> callers = new ArrayList<>(1);
        return new Step() {
            @Override
            public void accept(int index, Object[] row) {
                if (index == 0) {
                    rows.add(row);
                } else {
                    callers.add(ReturnInfo.parse(row[1]).orElseThrow());
                }
            }

            @Override
            public void finish() {
                for (ReturnInfo caller : callers) {
                    requireNonNull(outcomes).answer(caller, StoredJson.text(rows), trouble -> {
                        if (trouble != null) {
                            out.reportError(trouble);
                        }
                    });
                }
            }
        };
    }

    @Override
    public void cleanup() {
        if (outcomes != null) {
            outcomes.close();
        }
    }
}
