package io.gale.cli.program;

import io.gale.cli.base.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Looks into a user's jar, to say what is wrong with it. */
final class JarContents {
    private static final String CLASS = ".class";

    private JarContents() {}

    /** Refuses a file that the JVM would silently leave off the class path. */
    static void check(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw new Refusal(
                    Files.isDirectory(jar) ? jar + " is a folder, not a jar." : "There is no jar " + jar + ".");
        }
        if (jar.toString().contains(File.pathSeparator)) {
            throw new Refusal("A class path cannot hold the '" + File.pathSeparator + "' in " + jar + ". Rename it.");
        }
        try {
            new ZipFile(jar.toFile()).close();
        } catch (IOException e) {
            throw new Refusal(jar + " cannot be read as a jar (" + e.getMessage() + "). Build or copy it again.");
        }
    }

    /** Returns a sentence for one who named a class that is not there. */
    static String advice(Path jar, String missingClass) {
        String simpleName = simpleName(missingClass.replaceFirst("\\.(class|java)$", ""));
        String general = "Give the main class's full name, with its package.";
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(CLASS))
                    .map(name ->
                            name.substring(0, name.length() - CLASS.length()).replace('/', '.'))
                    .filter(name -> simpleName(name).equalsIgnoreCase(simpleName))
                    .findFirst()
                    .map(name -> "Did you mean " + name + "?")
                    .orElse(general);
        } catch (IOException e) {
            return general;
        }
    }

    private static String simpleName(String className) {
        return className.replaceFirst(".*[./$]", "");
    }
}
