package io.gale.examples.probe;

import java.nio.file.NoSuchFileException;
import java.util.List;
import org.apache.storm.utils.Utils;

/** Prints what a main is given, or throws if its argument is {@code throw}. */
final class Echo {
    private Echo() {}

    public static void main(String[] args) throws NoSuchFileException {
        if (List.of(args).contains("throw")) {
            throw new NoSuchFileException("the program's own fault");
        }
        for (String arg : args) {
            System.out.println("<" + arg + ">");
        }
        System.out.println("setting " + Utils.readStormConfig().get("probe.setting"));
        System.out.println("property " + System.getProperty("probe.flag"));
        System.out.println("server " + (Echo.class.getResource("/io/gale/nimbus/NimbusDaemon.class") != null));
        System.out.println("pid " + ProcessHandle.current().pid());
    }
}
