<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.filtersmith</groupId>
    <artifactId>filtersmith-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>filtersmith-runtime</artifactId>
  <description>Annotations, images, devices and back ends.</description>

  <properties>
    <module.name>filtersmith.runtime</module.name>
  </properties>

  <dependencies>
    <!-- JCuda's POM picks its natives by OS profile, which fails in Gradle and on other platforms. -->
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda</artifactId>
      <version>${jcuda.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.jcuda</groupId>
          <artifactId>jcuda-natives</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda-natives</artifactId>
      <version>${jcuda.version}</version>
      <classifier>linux-x86_64</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda-natives</artifactId>
      <version>${jcuda.version}</version>
      <classifier>windows-x86_64</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.19.1</version>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-codegen</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Linking each string concatenation on first use would add tens of milliseconds to a first call. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.filtersmith</groupId>
              <artifactId>filtersmith-codegen</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>**/IncubatorLoops.java</exclude>
              </excludes>
            </configuration>
          </execution>
          <!-- Apart from the rest, because javac 17 always warns of an incubating module, and warnings are errors there. -->
          <execution>
            <id>vector-api</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <proc>none</proc>
              <!-- Without processors, the plugin drops this folder from the sources that install packs and documents. -->
              <generatedSourcesDirectory>${project.build.directory}/generated-sources/none</generatedSourcesDirectory>
              <includes>
                <include>**/IncubatorLoops.java</include>
                <!-- It depends on these, so a change to them must compile it again. -->
                <include>**/VectorLoops.java</include>
                <include>**/RowShape.java</include>
              </includes>
              <compilerArgs combine.self="override">
                <arg>--add-modules=jdk.incubator.vector</arg>
                <arg>-implicit:none</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${source.linters}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The few classes through which other modules' tests look behind the public API. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Even with maven.test.skip, as bin/filtersmith builds, the other modules must find it. -->
              <skip>false</skip>
              <includes>
                <include>**/Backstage*</include>
                <include>**/Compilation*</include>
                <include>**/DryBackend*</include>
                <include>**/ExactVariance*</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>vector-api</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <!-- With the optimising JIT, which alone turns these loops into vector instructions. -->
              <argLine>--add-modules=jdk.incubator.vector -XX:+UseSerialGC</argLine>
              <groups>vector-api</groups>
              <reportNameSuffix>vector-api</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
