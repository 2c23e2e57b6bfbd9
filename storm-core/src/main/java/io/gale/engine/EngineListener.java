package io.gale.engine;

/** What an engine tells its worker. Calls come on the engine's own threads and must not block. */
public interface EngineListener {
    /** A task reported an error, a value could not be sent, or a peer does not match. It is logged and throttled. */
    void errorReported(String component, int task, Throwable error);

    /** User code threw, or the engine did (component {@code __system}). The worker should close it and start anew. */
    void failed(String component, int task, Throwable error);

    /** A peer with a newer placement says that this worker is no longer part of the topology. */
    void evicted();
}
