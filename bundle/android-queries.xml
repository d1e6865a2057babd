<queries>
  <intent><action android:name="android.intent.action.TTS_SERVICE" /></intent>
</queries>
