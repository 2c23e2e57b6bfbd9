package io.gale.trident.progress;

/**
 * The nodes of one stream. All but those under {@code gale} are Storm's, which neither reads nor minds the others.
 *
 * <pre>
 * coordinator/currtx         the next txid to commit
 * coordinator/currattempts   the latest try at each batch in flight
 * coordinator/meta/TXID      the coordinator's description of a batch
 * user/PARTITION/TXID        one partition's share of a batch
 * gale/generation            who may write; see {@link Fence}
 * gale/inherited             the last batch that an earlier topology started
 * gale/reached               how far an opaque batch had read when its commit failed
 * gale/emitted/TASK/TXID     how many tuples a task of a transactional spout emitted
 * gale/typed/...             what is in meta and user, with its Java types
 * </pre>
 */
public record Layout(String stream) {
    static final String META = "coordinator/meta";
    static final String PARTITIONS = "user";
    static final String TALLIES = "gale/emitted";

    String nextTxid() {
        return path("coordinator/currtx");
    }

    String attempts() {
        return path("coordinator/currattempts");
    }

    String generation() {
        return path("gale/generation");
    }

    String inherited() {
        return path("gale/inherited");
    }

    String reached() {
        return path("gale/reached");
    }

    String path(String relative) {
        return tidy(stream + "/" + relative);
    }

    String typed(String relative) {
        return path("gale/typed/" + relative);
    }

    /** One slash before each name, and none at the end. */
    public static String tidy(String path) {
        String single = ("/" + path + "/").replaceAll("/+", "/");
        return single.substring(0, single.length() - 1);
    }
}
