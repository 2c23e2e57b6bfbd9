package io.gale.cli;

import io.gale.cli.base.Output;
import io.gale.cli.base.StormCommand;
import io.gale.cli.daemon.ChildOptsCommand;
import io.gale.cli.daemon.DevCommand;
import io.gale.cli.daemon.DevZooKeeperCommand;
import io.gale.cli.daemon.DrpcCommand;
import io.gale.cli.daemon.KillWorkersCommand;
import io.gale.cli.daemon.LogViewerCommand;
import io.gale.cli.daemon.NimbusDaemonCommand;
import io.gale.cli.daemon.SupervisorCommand;
import io.gale.cli.daemon.UiCommand;
import io.gale.cli.inspect.DrpcClientCommand;
import io.gale.cli.inspect.GetErrorsCommand;
import io.gale.cli.inspect.ListCommand;
import io.gale.cli.inspect.LogsCommand;
import io.gale.cli.inspect.MonitorCommand;
import io.gale.cli.install.ClassPathCommand;
import io.gale.cli.install.ConfValueCommand;
import io.gale.cli.install.ServerClassPathCommand;
import io.gale.cli.install.VersionCommand;
import io.gale.cli.key.KeyCommand;
import io.gale.cli.manage.ActivateCommand;
import io.gale.cli.manage.BlobStoreCommand;
import io.gale.cli.manage.DeactivateCommand;
import io.gale.cli.manage.KillCommand;
import io.gale.cli.manage.RebalanceCommand;
import io.gale.cli.manage.SetLogLevelCommand;
import io.gale.cli.program.CheckCommand;
import io.gale.cli.program.DemoCommand;
import io.gale.cli.program.JarCommand;
import io.gale.cli.program.LocalCommand;
import io.gale.cli.top.TopCommand;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** Every command, in the order of the help. */
final class Catalogue {
    private record Group(String title, List<Class<? extends StormCommand>> commands) {}

    private static final List<Group> GROUPS = List.of(
            new Group("Try it", List.of(DemoCommand.class, DevCommand.class)),
            new Group(
                    "Run a topology",
                    List.of(CheckCommand.class, JarCommand.class, LocalCommand.class, BlobStoreCommand.class)),
            new Group(
                    "Look at it",
                    List.of(
                            ListCommand.class,
                            TopCommand.class,
                            LogsCommand.class,
                            GetErrorsCommand.class,
                            MonitorCommand.class,
                            DrpcClientCommand.class)),
            new Group(
                    "Change it",
                    List.of(
                            RebalanceCommand.class,
                            DeactivateCommand.class,
                            ActivateCommand.class,
                            SetLogLevelCommand.class,
                            KillCommand.class)),
            new Group(
                    "Run a cluster",
                    List.of(
                            KeyCommand.class,
                            NimbusDaemonCommand.class,
                            SupervisorCommand.class,
                            UiCommand.class,
                            DrpcCommand.class,
                            DevZooKeeperCommand.class,
                            LogViewerCommand.class,
                            KillWorkersCommand.class,
                            ChildOptsCommand.class)),
            new Group(
                    "This installation",
                    List.of(
                            ConfValueCommand.Local.class,
                            ConfValueCommand.Remote.class,
                            ClassPathCommand.class,
                            ServerClassPathCommand.class,
                            VersionCommand.class,
                            CompletionCommand.class,
                            HelpCommand.class)));

    private Catalogue() {}

    /** Building all commands would double the time of a short one, so only the named one is built if there is one. */
    static CommandLine parserFor(String name, Output output) {
        List<Class<? extends StormCommand>> named = all().stream()
                .filter(type -> about(type).name().equals(name)
                        || List.of(about(type).aliases()).contains(name))
                .toList();
        return parser(named.isEmpty() ? all() : named, output);
    }

    /** Returns a parser of the commands that users see. */
    static CommandLine fullParser(Output output) {
        return parser(all().stream().filter(type -> !about(type).hidden()).toList(), output);
    }

    static String overview() {
        StringBuilder text =
                new StringBuilder("Usage: storm COMMAND [-c KEY=VALUE]... [--config FILE] [ARGUMENT...]\n");
        for (Group group : GROUPS) {
            text.append('\n').append(group.title()).append(":\n");
            group.commands().stream()
                    .map(Catalogue::about)
                    .filter(command -> !command.hidden())
                    .forEach(command -> text.append("  %-18s%s\n".formatted(command.name(), command.header()[0])));
        }
        return text.append("\n'storm help COMMAND' describes one, with examples.")
                .toString();
    }

    private static CommandLine parser(List<Class<? extends StormCommand>> commands, Output output) {
        CommandLine storm = new CommandLine(CommandSpec.create().name("storm"));
        for (Class<? extends StormCommand> type : commands) {
            CommandLine command = new CommandLine(type);
            command.<StormCommand>getCommand().writeTo(output);
            storm.addSubcommand(command);
        }
        return storm.setOut(output.helpWriter());
    }

    private static List<Class<? extends StormCommand>> all() {
        return GROUPS.stream().flatMap(group -> group.commands().stream()).toList();
    }

    private static Command about(Class<?> type) {
        return type.getAnnotation(Command.class);
    }
}
