package io.gale.nimbus;

/** The parts of Nimbus that take files in, keep them and hand them out. */
record Storage(
        Inbox inbox,
        Replication replication,
        FileKeeper keeper,
        BlobDesk blobs,
        Downloads downloads,
        StateDesk states) {}
