package io.gale.multilang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.junit.jupiter.api.Test;

class OpenInputsTest {
    private static final Tuple TRACKED = tuple(MessageId.makeRootId(1, 2));
    private static final Tuple UNTRACKED = tuple(MessageId.makeUnanchored());

    private long now;
    private final OpenInputs inputs = new OpenInputs(100, () -> now);

    @Test
    void anIdStaysKnownAfterItsTupleIsSettled() {
        String id = inputs.add(TRACKED);

        assertThat(inputs.remove(inputs.numberOf(id))).isSameAs(TRACKED);
        assertThat(inputs.remove(inputs.numberOf(id))).isNull();
    }

    @Test
    void anIdThatWasNeverGivenIsRefused() {
        long id = Long.parseLong(inputs.add(TRACKED));

        assertThatThrownBy(() -> inputs.numberOf(id + 1)).hasMessage("no tuple has the id " + (id + 1));
        assertThatThrownBy(() -> inputs.numberOf(null)).hasMessage("no tuple has the id null");
    }

    @Test
    void onlyUntrackedTuplesAreCrowdedOut() {
        long tracked = inputs.numberOf(inputs.add(TRACKED));
        long untracked = inputs.numberOf(inputs.add(UNTRACKED));
        for (int i = 0; i < OpenInputs.UNTRACKED_KEPT; i++) {
            inputs.add(UNTRACKED);
        }

        assertThat(inputs.get(tracked)).isSameAs(TRACKED);
        assertThat(inputs.get(untracked)).isNull();
        assertThat(inputs.get(untracked + 1)).isSameAs(UNTRACKED);
    }

    @Test
    void aTupleThatIsNeverAckedIsForgottenInTheEnd() {
        long old = inputs.numberOf(inputs.add(TRACKED));
        now = 60;
        long young = inputs.numberOf(inputs.add(TRACKED));
        now = 101;
        inputs.add(TRACKED);

        assertThat(inputs.get(old)).isNull();
        assertThat(inputs.get(young)).isSameAs(TRACKED);
    }

    private static Tuple tuple(MessageId trees) {
        return (Tuple) Proxy.newProxyInstance(
                Tuple.class.getClassLoader(), new Class<?>[] {Tuple.class}, (self, method, arguments) -> trees);
    }
}
