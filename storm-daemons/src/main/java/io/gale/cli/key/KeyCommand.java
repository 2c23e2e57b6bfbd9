package io.gale.cli.key;

import io.gale.cli.base.ConfiguredCommand;
import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.Refusal;
import io.gale.cli.base.TerminalText;
import io.gale.config.ConfigException;
import io.gale.config.ConfigFiles;
import io.gale.config.Settings;
import io.gale.security.Key;
import io.gale.security.KeyFile;
import io.gale.security.KeyMaker;
import io.gale.security.Keyring;
import io.gale.security.Role;
import io.gale.security.TrustedZooKeepers;
import io.gale.zookeeper.ManualLocks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "key",
        header = "Make, show or replace the key that secures the cluster.",
        description = {
            "  create [--host NAME]...     Make the key: cluster.key in the conf folder, or gale.key.file.",
            "  replace [--host NAME]...    Take the next of three steps to a new key. Nothing restarts.",
            "  show [--json]               Describe the key, without its secrets, to compare hosts.",
            "  token ROLE                  Print the token of the operator, viewer or caller, for HTTP.",
            "  certificate                 Print what curl, Prometheus and browsers are to trust, in PEM.",
            "  caller FILE                 Write a credential that can only call DRPC functions.",
            "  lock STREAM...              Lock Trident's progress in ZooKeeper, also what Storm made of it.",
            "  unlock STREAM...            Open it to everyone, so that Storm can take it back.",
            "  unlock --all                Open all of Gale's nodes, to run without the key."
        },
        footer = {"  storm key create --host ui.example.com", "  storm key token viewer"})
public final class KeyCommand extends ConfiguredCommand {
    @Parameters(index = "0", paramLabel = "ACTION", description = "One of the above.")
    private String action = "";

    @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "What the action takes.")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--host", paramLabel = "NAME", description = "One more name for the certificate. Repeatable.")
    private List<String> hosts = new ArrayList<>();

    @Option(names = "--all", description = "Unlock everything.")
    private boolean all;

    @Mixin
    private JsonFlag json = new JsonFlag();

    @Override
    protected void run() throws IOException {
        checkArguments();
        switch (action) {
            case "create" -> create(clusterConf());
            case "replace" -> replace(clusterConf());
            case "show" -> show(report(keyAtHand()));
            case "token" -> printToken(role(arguments.get(0)));
            case "certificate" -> output().line(report(keyAtHand()).certificates());
            case "caller" -> writeCredential(Path.of(arguments.get(0)));
            case "lock" -> tell("Locked", locks().lock(arguments));
            default -> unlock(locks());
        }
    }

    private void checkArguments() {
        switch (action) {
            case "create", "replace", "show", "certificate" -> require(arguments.isEmpty(), "takes no argument");
            case "token" -> require(arguments.size() == 1, "takes one of operator, viewer and caller");
            case "caller" -> require(arguments.size() == 1, "takes the FILE to write");
            case "lock" -> require(!arguments.isEmpty(), "takes the names of Trident's streams");
            case "unlock" -> require(all == arguments.isEmpty(), "takes the names of Trident's streams, or --all");
            default -> throw new Refusal("There is no action '" + action + "'. 'storm help key' lists them.");
        }
        require(hosts.isEmpty() || action.equals("create") || action.equals("replace"), "does not take --host");
        require(!all || action.equals("unlock"), "does not take --all");
        require(!json.wanted() || action.equals("show"), "does not take --json");
        for (String host : hosts) {
            if (!CertificateHosts.fits(host)) {
                throw new Refusal("A certificate cannot name the host '" + host
                        + "'. Give one address, or a name of ASCII letters, digits, hyphens and dots.");
            }
        }
    }

    private void require(boolean holds, String rule) {
        if (!holds) {
            throw new Refusal(action + " " + rule + ".");
        }
    }

    private void create(Map<String, Object> conf) throws IOException {
        Path path = Keyring.location(conf);
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new Refusal(path + " exists, and was left as it is. `storm key replace` changes a cluster's key.");
        }
        KeyFile file = KeyFile.of(KeyMaker.make(CertificateHosts.of(List.of(), conf, hosts)));
        KeyWriter.create(path, file);
        output().note(new KeyReport(path, file).afterCreating());
    }

    private void replace(Map<String, Object> conf) throws IOException {
        Keyring keyring = Keyring.at(Keyring.location(conf)).asMember();
        KeyFile before = keyring.refresh().file();
        boolean first = before.stage() == KeyFile.Stage.SETTLED;
        require(first || hosts.isEmpty(), "takes --host at the first step only. Finish this replacement first");
        Key next = first ? KeyMaker.make(CertificateHosts.of(before.newest().hosts(), conf, hosts)) : before.newest();
        KeyFile after = before.nextStep(() -> next);
        KeyWriter.replace(keyring.path(), after);
        output().note(new KeyReport(keyring.path(), after).afterReplacing());
    }

    private void show(KeyReport report) {
        if (json.wanted()) {
            output().json(report.json());
        } else {
            output().line(report.text());
        }
    }

    /** The newest key's token outlasts a replacement that is under way. */
    private void printToken(Role role) {
        Keyring keyring = role == Role.CALLER ? keyAtHand() : keyAtHand().asMember();
        output().line(keyring.refresh().file().newest().token(role).orElseThrow());
    }

    private void writeCredential(Path path) throws IOException {
        KeyFile credential = keyAtHand().refresh().file().forCallers();
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            KeyWriter.create(path, credential);
        } else if (isCredential(path)) {
            KeyWriter.replace(path, credential);
        } else {
            throw new Refusal(path + " exists, and is no usable credential of a caller, so it was left as it is.");
        }
        output().note("Wrote " + path + ". An application that sets " + Keyring.FILE
                + " to it can call DRPC functions, and do nothing else.");
    }

    /** The transactional.zookeeper settings that come with -c are a topology's, and so make no server a trusted one. */
    private ManualLocks locks() {
        Map<String, Object> conf = clusterConf();
        Map<String, Object> host = new HashMap<>(ConfigFiles.stormYaml());
        ConfigFiles.commandLineOptions().forEach((key, value) -> {
            if (!key.startsWith("transactional.zookeeper.")) {
                host.put(key, value);
            }
        });
        conf.put(TrustedZooKeepers.SETTING, TrustedZooKeepers.namedIn(new Settings(host)));
        return new ManualLocks(new Settings(conf));
    }

    private void unlock(ManualLocks locks) throws IOException {
        tell("Unlocked", all ? locks.unlockAll() : locks.unlock(arguments));
        output().note("A Trident topology that still runs with the key goes on locking its new nodes. If there is one,"
                + " end its workers and run this again.");
    }

    private void tell(String verb, int nodes) {
        output().line(verb + " " + TerminalText.count(nodes, "node") + " in ZooKeeper.");
    }

    /** Returns the key that this user's commands use, or else that of this machine's daemons. */
    private Keyring keyAtHand() {
        Path daemons = Keyring.location(clusterConf());
        return Keyring.of(clientConf()).orElseGet(() -> Keyring.at(daemons));
    }

    private static KeyReport report(Keyring keyring) {
        return new KeyReport(keyring.path(), keyring.refresh().file());
    }

    private static boolean isCredential(Path path) {
        try {
            return !KeyFile.read(path).isMember();
        } catch (ConfigException somethingElse) {
            return false;
        }
    }

    private static Role role(String name) {
        return Arrays.stream(Role.values())
                .filter(role -> role.name().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() -> new Refusal("There is no role '" + name + "'. Give operator, viewer or caller."));
    }
}
