<robot name="${stray}"><link name="$(optenv UNSET a b) $(cwd) $(dirname)"/><gazebo a="$(env UNSET)">${stray</gazebo></robot>
