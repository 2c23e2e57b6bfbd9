package io.gale.cli.manage;

import static java.util.Objects.requireNonNullElse;

import io.gale.blob.AccessText;
import io.gale.blob.BlobDownload;
import io.gale.blob.BlobKeys;
import io.gale.blob.BlobListing;
import io.gale.blob.BlobUpload;
import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.NimbusCommand;
import io.gale.cli.base.Refusal;
import io.gale.generated.Control;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.generated.AccessControl;
import org.apache.storm.generated.ReadableBlobMeta;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "blobstore",
        header = "Store files for topologies to read.",
        description = {
            "  list [--json] [KEY...]           Show blobs, with their versions and access rules.",
            "  cat [-f FILE] KEY                Write a blob out.",
            "  create [-f FILE] [-a ACL] KEY    Store a new blob.",
            "  update [-f FILE] KEY             Replace a blob. Running workers get it within seconds.",
            "  delete KEY...                    Remove blobs that no topology uses.",
            "  set-acl -s ACL KEY               Replace a blob's access rules, which are not enforced.",
            "  replication --read KEY           Count a blob's copies. Every Nimbus keeps one.",
            "  replication --update -r N KEY    Note how many copies are wanted."
        },
        footer = {
            "  storm blobstore create -f stop-words.txt stop-words",
            "  storm jar app.jar Main -c 'topology.blobstore.map={\"stop-words\": {}}'"
        })
public final class BlobStoreCommand extends NimbusCommand {
    private static final List<String> ACTIONS =
            List.of("list", "cat", "create", "update", "delete", "set-acl", "replication");

    @Parameters(index = "0", paramLabel = "ACTION", description = "One of the above.")
    private String action = "";

    @Parameters(index = "1..*", paramLabel = "KEY", description = "The blob.")
    private List<String> keys = new ArrayList<>();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Default: standard input, or output for cat.")
    private @Nullable Path file;

    @Option(
            names = {"-a", "--acl", "-s", "--set"},
            paramLabel = "ACL",
            description = "Such as u:ada:rwa,o::r.")
    private @Nullable String acl;

    @Option(
            names = {"-r", "--replication-factor"},
            paramLabel = "N",
            description = "The copies that are wanted.")
    private @Nullable Integer replication;

    @Option(names = "--read", description = "For replication.")
    private boolean read;

    @Option(names = "--update", description = "For replication.")
    private boolean update;

    @Mixin
    private JsonFlag json = new JsonFlag();

    private List<AccessControl> rules = List.of();

    @Override
    protected void checkArguments() {
        require(ACTIONS.contains(action), "'" + action + "' is not one of " + String.join(", ", ACTIONS) + ".");
        boolean takesMany = action.equals("list") || action.equals("delete");
        require(action.equals("list") || !keys.isEmpty(), "Name the blob: storm blobstore " + action + " KEY.");
        require(takesMany || keys.size() == 1, action + " takes one key. Name a file with -f.");
        require(!action.equals("set-acl") || acl != null, "set-acl needs -s ACL.");
        require(
                !action.equals("replication") || (read != update && update == (replication != null)),
                "replication needs either --read, or --update with -r.");
        require(
                acl == null || action.equals("create") || action.equals("set-acl"),
                "Access rules go with create or set-acl.");
        require(!json.wanted() || action.equals("list"), "--json goes with list.");
        Refusal.requireAtLeast(1, "-r", replication);
        if (action.equals("create")) {
            BlobKeys.problem(keys.get(0)).ifPresent(problem -> require(false, problem));
        }
        require(
                file == null || !Files.isDirectory(file),
                file + " is a folder. Name a file, such as an archive of it.");
        try {
            rules = AccessText.parse(requireNonNullElse(acl, ""));
        } catch (IllegalArgumentException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    @Override
    protected void run(Control.Iface nimbus) throws IOException, TException {
        switch (action) {
            case "list" -> list(nimbus);
            case "cat" -> cat(nimbus, keys.get(0));
            case "create", "update" -> upload(nimbus, keys.get(0));
            case "delete" -> {
                for (String key : keys) {
                    nimbus.deleteBlob(key);
                    output().line("Deleted blob: " + key);
                }
            }
            case "set-acl" -> nimbus.setBlobMeta(keys.get(0), new SettableBlobMeta(rules));
            default -> output().line("Copies of " + keys.get(0) + ": " + copies(nimbus, keys.get(0)));
        }
        if (!rules.isEmpty()) {
            output().note("Access rules are kept, but not enforced: whoever reaches Nimbus can use every blob.");
        }
    }

    private void list(Control.Iface nimbus) throws TException {
        for (String key : keys.isEmpty() ? BlobListing.keys(nimbus) : keys) {
            ReadableBlobMeta meta = nimbus.getBlobMeta(key);
            String access = AccessText.format(meta.get_settable().get_acl());
            if (json.wanted()) {
                output().json(new TreeMap<>(Map.of("key", key, "version", meta.get_version(), "acl", access)));
            } else {
                output().line((key + " " + meta.get_version() + " " + access).stripTrailing());
            }
        }
    }

    /** A blob is bytes, and goes out as it is. */
    private void cat(Control.Iface nimbus, String key) throws IOException, TException {
        InputStream in = new BlobDownload(nimbus, nimbus.beginBlobDownload(key));
        try (OutputStream out = file == null ? new FileOutputStream(FileDescriptor.out) : Files.newOutputStream(file)) {
            in.transferTo(out);
        }
    }

    /** The upload is closed only once all is read, since closing stores it. */
    private void upload(Control.Iface nimbus, String key) throws IOException, TException {
        boolean creates = action.equals("create");
        SettableBlobMeta meta = new SettableBlobMeta(rules);
        if (replication != null) {
            meta.set_replication_factor(replication);
        }
        try (InputStream in = file == null ? System.in : Files.newInputStream(file)) {
            BlobUpload out =
                    new BlobUpload(nimbus, creates ? nimbus.beginCreateBlob(key, meta) : nimbus.beginUpdateBlob(key));
            long bytes = in.transferTo(out);
            out.close();
            output().line((creates ? "Created" : "Updated") + " blob: " + key + " (" + bytes + " bytes)");
        }
    }

    private int copies(Control.Iface nimbus, String key) throws TException {
        return replication == null ? nimbus.getBlobReplication(key) : nimbus.updateBlobReplication(key, replication);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new Refusal(otherwise);
        }
    }
}
